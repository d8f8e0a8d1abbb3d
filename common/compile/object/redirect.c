#include "compile/object/redirect.h"

#include "compile/cells.h"
#include "compile/object/processor.h"

#include <stdlib.h>
#include <string.h>

#define REDIRECTED                                                                                 \
    "malloc calloc realloc free memcpy memmove memset memcmp strcpy fread fwrite qsort printf "    \
    "fopen getline getdelim __assert_fail frexp frexpf remquo remquof modf modff sincos sincosf "  \
    "__isoc99_scanf __isoc99_fscanf __isoc23_scanf __isoc23_fscanf _ZNSirsERi _ZNSirsERf "         \
    "clock clock_gettime timespec_get gettimeofday _ZNSt6chrono3_V212steady_clock3nowEv "          \
    "_ZNSt6chrono3_V212system_clock3nowEv "                                                        \
    "_ZNSirsERd _ZNSi4readEPcl _ZNSo5writeEPKcl "                                                  \
    "_ZStlsISt11char_traitsIcEERSt13basic_ostreamIcT_ES5_PKc"
#define THREADS "thrd_create"
#define UBSAN_HANDLER "__ubsan_handle_"
#define TSAN_HOOK "__tsan_"
#define COMPILERS_TABLES "_ZT* DW.*" /* for virtual functions and exceptions */

typedef struct {
    ElfFile *file;
    uint64_t object;
    size_t section;      /* of the stubs; 0 until there is one */
    StubSymbols symbols; /* `flag` and `if_set` are the same for all */
    size_t *stub_of;     /* for each symbol's number that of its stub, or 0 */
} Stubs;

static size_t add_undefined(ElfFile *file, const char *name) {
    return elf_add_symbol(file, name,
                          (Elf64_Sym){.st_info = ELF64_ST_INFO(STB_GLOBAL, STT_NOTYPE)});
}

/* Stubs of a function that several objects name are weak, so that the linker keeps one. */
static size_t stub_for(Stubs *stubs, const Symbol *function) {
    if (stubs->stub_of[function->number]) return stubs->stub_of[function->number];
    ElfFile *file = stubs->file;
    if (!stubs->section) {
        stubs->section = elf_add_section(file, ".text.clinic_host", SHF_ALLOC | SHF_EXECINSTR);
        stubs->symbols.flag = add_undefined(file, "clinic_in_kernel");
        stubs->symbols.if_set = add_undefined(file, "clinic_host_address_called");
    }
    char *name = formatted("clinic_host.%jx.%s",
                           (uintmax_t)(function->is_local ? stubs->object : 0), function->name);
    size_t stub =
        elf_add_symbol(file, name,
                       (Elf64_Sym){.st_info = ELF64_ST_INFO(STB_WEAK, STT_FUNC),
                                   .st_other = STV_HIDDEN,
                                   .st_shndx = (Elf64_Section)stubs->section,
                                   .st_value = file->sections[stubs->section].header.sh_size});
    free(name);
    stubs->symbols.if_clear = function->number;
    processor.add_stub(file, stubs->section, stubs->symbols);
    stubs->stub_of[function->number] = stub;
    return stub;
}

static bool is_on_host(const Symbol *symbol) {
    if (symbol->kind == SYMBOL_FUNCTION) return symbol->side == SIDE_HOST && !symbol->initialises;
    return !symbol->named_by_device && !symbol->is_initial_value &&
           !symbol_is(symbol, COMPILERS_TABLES);
}

static bool needs_stub(const Reference *use) {
    const Symbol *target = use->target;
    if (use->is_call || !use->relocation) return false;
    if (target->kind == SYMBOL_FUNCTION)
        return target->side != SIDE_KERNEL && target->side != SIDE_CALLER;
    return !symbol_is(target, REDIRECTED) && symbol_is_mathematical(target);
}

static void lead_to(Elf64_Rela *relocation, size_t symbol) {
    relocation->r_addend -= processor.offset_of(relocation);
    relocation->r_info = ELF64_R_INFO(symbol, ELF64_R_TYPE(relocation->r_info));
}

static void add_stubs(ElfFile *file, const Symbols *symbols, uint64_t object) {
    Stubs stubs = {file, object, .stub_of = must(calloc(symbols->count, sizeof(size_t)))};
    for (size_t i = 0; i < symbols->defined_count; i++) {
        const Symbol *from = symbols->defined[i];
        if (!is_on_host(from)) continue;
        for (size_t j = 0; j < from->reference_count; j++) {
            const Reference *use = &from->references[j];
            if (needs_stub(use)) lead_to(use->relocation, stub_for(&stubs, use->target));
        }
    }
    free(stubs.stub_of);
}

/* The compiler keeps one copy of equal constants, so a kernel's table may be the host's too. */
static void restore_constants_of_device(const Symbols *symbols) {
    for (size_t i = 0; i < symbols->defined_count; i++) {
        const Symbol *from = symbols->defined[i];
        for (size_t j = 0; from->visited && j < from->reference_count; j++) {
            const Reference *use = &from->references[j];
            if (use->in_constant && needs_stub(use)) lead_to(use->relocation, use->target->number);
        }
    }
}

static void list_device_data(ElfFile *file, const Symbols *symbols) {
    size_t section = 0;
    for (size_t i = 0; i < symbols->defined_count; i++) {
        const Symbol *variable = symbols->defined[i];
        if (!variable->named_by_device) continue;
        if (!section) section = elf_add_section(file, ".clinic_device_data", SHF_ALLOC | SHF_WRITE);
        size_t offset = elf_append(file, section, &(void *){NULL}, sizeof(void *));
        elf_add_relocation(
            file, section,
            (Elf64_Rela){offset, ELF64_R_INFO(variable->number, processor.pointer_relocation), 0});
    }
}

/* Takes over `name`. */
static void rename_symbol(ElfFile *file, const Symbol *symbol, char *name) {
    elf_rename_symbol(file, symbol->number, name);
    free(name);
}

/* The file's own code goes on using the local symbol. */
static void offer_to_other_files(ElfFile *file, const Symbol *cell) {
    Elf64_Sym entry = elf_symbols(file, NULL)[cell->number];
    entry.st_info = ELF64_ST_INFO(STB_WEAK, STT_OBJECT);
    elf_add_symbol(file, cell->name, entry);
}

void redirect(ElfFile *file, const Symbols *symbols, uint64_t number) {
    add_stubs(file, symbols, number);
    restore_constants_of_device(symbols);
    list_device_data(file, symbols);
    for (const Symbol *each = symbols->all; each < symbols->all + symbols->count; each++) {
        if (each->kind == SYMBOL_UNDEFINED && symbol_is(each, REDIRECTED))
            rename_symbol(file, each, formatted("clinic_libc_%s", each->name));
        else if (each->kind == SYMBOL_UNDEFINED && starts_with(each->name, UBSAN_HANDLER))
            rename_symbol(file, each,
                          formatted("clinic_ubsan_%s", each->name + strlen(UBSAN_HANDLER)));
        else if (each->kind == SYMBOL_UNDEFINED && symbol_is(each, THREADS))
            rename_symbol(file, each, formatted("clinic_refuse_thread"));
        else if (each->is_initial_value && !each->is_local)
            rename_symbol(file, each, formatted("%s.%jx", each->name, (uintmax_t)number));
        else if (each->kind == SYMBOL_VARIABLE && starts_with(each->name, SHARED_CELL))
            offer_to_other_files(file, each);
        else if (starts_with(each->name, MARK)) /* a debugger would take it for a function's name */
            elf_symbols(file, NULL)[each->number].st_name = 0;
    }
}

void redirect_to_counting_hooks(ElfFile *file, const Symbols *symbols) {
    for (const Symbol *each = symbols->all; each < symbols->all + symbols->count; each++)
        if (each->kind == SYMBOL_UNDEFINED &&
            symbol_is(each, TSAN_HOOK "read* " TSAN_HOOK "write*"))
            rename_symbol(file, each,
                          formatted("clinic_counted_%s", each->name + strlen(TSAN_HOOK)));
}
