int main(void) {
    float value = 0;
    FILE *file = fopen("no such folder/in.bin", "rb");
    fread(&value, 4, 1, file); // finds: null-pointer: NULL here, for no such folder/in.bin (No such
}
