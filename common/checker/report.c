#include "checker/report.h"

#include <string.h>

static ReportReceiver *deliver;

ReportReceiver *report_redirect(ReportReceiver *receiver) {
    ReportReceiver *former = deliver;
    deliver = receiver;
    return former;
}

bool report_is_progress(const json_t *event) {
    return strcmp(json_string_value(json_object_get(event, "event")), "progress") == 0;
}

void report_send(const char *event, json_t *fields) {
    json_t *message = fields ? fields : json_object();
    json_object_set_new(message, "event", json_string(event));
    if (deliver) deliver(message);
    json_decref(message);
}
