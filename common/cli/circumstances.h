/* What a verdict depends on. A stored verdict or pass counts only while all of it is the same. */
#ifndef CLINIC_CIRCUMSTANCES_H
#define CLINIC_CIRCUMSTANCES_H

#include "runner/verdict.h"

json_t *digest_as_json(const char *bytes, size_t size);

/* {"file", "tests", "backend"}, and "others" if the request has other files. */
json_t *circumstances_of(const VerdictRequest *request);

#endif
