#include "compile/builder/input.h"

#include "compile/request.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

char *input_name(const Program *program) {
    char *text = NULL;
    size_t size = 0;
    FILE *out = must(open_memstream(&text, &size));
    fputc('"', out);
    for (const char *at = program->path; *at; at++) {
        if (strchr("\"\\\n", *at)) fputc('\\', out);
        fputc(*at == '\n' ? 'n' : *at, out);
    }
    fputc('"', out);
    fclose(out);
    return text;
}

char *input_adapter(const Program *program) {
    return formatted("\n# 1 \"" ADAPTER_FILE "\"\n%s\n", program->adapter ? program->adapter : "");
}

bool input_write(const Program *program, const char *text, const char *appendix, json_t *outcome) {
    const char *preamble = program->settings.preamble ? program->settings.preamble : "";
    char *name = input_name(program);
    char *whole = formatted("%s#line 1 %s\n%s\n%s", preamble, name, text, appendix);
    bool done = program_write(program, PROGRAM_SOURCE, whole, strlen(whole), outcome);
    free(whole);
    free(name);
    return done;
}
