#include "grader/intake/intake.h"

#include "basics/files.h"
#include "compile/program.h"
#include "grader/intake/definitions.h"
#include "grader/intake/export.h"
#include "grader/intake/names.h"
#include "grader/intake/source.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_ENTRIES = 10000, MOST_NESTING = 3, LONGEST_PATH = 1000 };

typedef struct {
    const Grading *grading;
    Class class;
    json_t *numbers; /* of the students, by what tells them apart */
    Export export;
} Intake;

/* Where an entry is: whose it is, and inside which of their archives. */
typedef struct {
    Intake *intake;
    Student *student;
    long long attempt;
    const char *archives; /* "" or "work.zip/" */
    int depth;
} Place;

char *student_log_path(const Grading *grading, const Student *student) {
    return formatted("%s/student-%zu", grading->work, student->number);
}

/* Takes over `line`. */
static void note(const Place *place, json_t *line) {
    char *path = student_log_path(place->intake->grading, place->student);
    FILE *log = fopen(path, "ae");
    if (!log || json_dumpf(line, log, JSON_COMPACT) != 0 || fputc('\n', log) < 0 ||
        fclose(log) != 0)
        give_up("cannot write %s: %s", path, strerror(errno));
    json_decref(line);
    free(path);
}

/* Takes over `reason`. */
static void refuse(const Place *place, char *reason) {
    if (!place->student->refused)
        note(place, json_pack("{so}", "refusal", json_text(reason, strlen(reason))));
    place->student->refused = true;
    free(reason);
}

static char *read_within_limit(const Place *place, const Entry *entry, const char *file,
                               size_t *size) {
    int megabytes = place->intake->grading->assignment.submission_megabytes;
    char *problem = NULL;
    char *bytes =
        entry_read(entry, ((size_t)megabytes << 20) - place->student->bytes, size, &problem);
    if (bytes)
        place->student->bytes += *size;
    else if (problem)
        refuse(place, formatted("%s cannot be read: %s", file, problem));
    else
        refuse(place, formatted("it unpacks to more than %d MB, at %s", megabytes, file));
    free(problem);
    return bytes;
}

/* A shard keeps only its own files, but cannot tell that of one among several. */
static void keep(const Place *place, Lesson *lesson, json_t *line, const char *bytes, size_t size) {
    const Grading *grading = place->intake->grading;
    Hash hash = sha256_of(bytes, size);
    char *path = store_file_path(grading, hash.hex);
    /* One byte past the limit is enough for the judge to say that a file is too large. */
    if ((lesson_files(lesson, STUDENT_FILES) || store_is_mine(grading, hash.hex)) &&
        access(path, F_OK) != 0)
        file_put(path, bytes, size > MOST_SOURCE_BYTES ? MOST_SOURCE_BYTES + 1 : size);
    json_object_set_new(line, "sha256", json_string(hash.hex));
    note(place, line);
    free(path);
}

static void take(const Place *place, const Entry *entry, const char *inner);

static bool take_from_archive(const Entry *entry, void *context) {
    const Place *place = context;
    take(place, entry, entry->path);
    return !place->student->refused;
}

static void open_archive(const Place *place, const char *file, const char *bytes, size_t size) {
    char *archives = formatted("%s/", file), *problem = NULL;
    Place inside = {place->intake, place->student, place->attempt, archives, place->depth + 1};
    if (inside.depth > MOST_NESTING)
        refuse(place, formatted("%s lies inside %d other archives", file, MOST_NESTING));
    else if ((problem = walk_bytes(bytes, size, take_from_archive, &inside)))
        refuse(place, formatted("%s cannot be unpacked: %s", file, problem));
    free(problem);
    free(archives);
}

static bool is_starter(const Lesson *lesson, const char *name, const char *text) {
    char *path = lesson_page(lesson, name), *starter = source_read(path);
    bool same = text && starter && !strcmp(text, starter);
    free(starter);
    free(path);
    return same;
}

/* An upload that may be source. */
typedef struct {
    const char *file;
    const char *bytes; /* NULL for a link */
    size_t size;
    char *text; /* or NULL */
} Upload;

/* Takes over `line`. `part` is the name of one of the lesson's further files, or NULL. */
static void offer(const Place *place, const Upload *upload, Lesson *lesson, const char *part,
                  json_t *line) {
    json_object_update_new(
        line, json_pack("{ss so sI sb}", "file", upload->file, "lesson",
                        part ? json_sprintf("%s/%s", lesson->id, part) : json_string(lesson->id),
                        "attempt", (json_int_t)place->attempt, "untouched",
                        is_starter(lesson, part ? part : "starter.cu", upload->text)));
    if (upload->bytes)
        keep(place, lesson, line, upload->bytes, upload->size);
    else
        note(place, line);
}

/* A lesson's further files go by their names alone. Returns whether it is one of any lesson's. */
static bool take_further_file(const Place *place, const Upload *upload) {
    size_t count = 0;
    Lesson *lessons = course_lessons(&count);
    bool found = false;
    for (Lesson *lesson = lessons; lesson < lessons + count; lesson++) {
        const char *part = name_among(upload->file, lesson_files(lesson, STUDENT_FILES));
        found |= part || name_among(upload->file, lesson_files(lesson, GIVEN_FILES));
        if (part && assignment_task(&place->intake->grading->assignment, lesson))
            offer(place, upload, lesson, part, json_object());
    }
    return found;
}

/* A file is for each assigned lesson whose function it defines, or else for the lesson that it is
 * named after. Returns false if it is for no lesson of the course. */
static bool take_first_file(const Place *place, const Upload *upload) {
    bool guessed = false;
    size_t count = 0;
    Lesson *named = lesson_named_by(upload->file, &guessed);
    Lesson **lessons = lessons_defined_in(upload->text ? upload->text : "", named, &count);
    bool is_assigned = false;
    for (size_t i = 0; i < count; i++)
        is_assigned |= assignment_task(&place->intake->grading->assignment, lessons[i]) != NULL;
    if (!is_assigned && named) APPEND(lessons, count) = named;
    for (size_t i = 0; i < count; i++)
        if (assignment_task(&place->intake->grading->assignment, lessons[i]) &&
            !name_among(upload->file, lesson_files(lessons[i], STUDENT_FILES)))
            offer(place, upload, lessons[i], NULL,
                  json_pack("{sb sb}", "guessed", guessed || lessons[i] != named, "by_function",
                            lessons[i] != named));
    free(lessons);
    return count;
}

static bool take_source(const Place *place, const char *file, const char *bytes, size_t size) {
    const char *problem = NULL;
    Upload upload = {file, bytes, size, bytes ? source_decode(bytes, size, &problem) : NULL};
    bool taken = take_further_file(place, &upload);
    taken |= take_first_file(place, &upload);
    if (taken && !place->student->known_file) place->student->known_file = formatted("%s", file);
    free(upload.text);
    return taken;
}

static void note_unused(const Place *place, const char *file, FileKind kind, bool link) {
    const char *notice = link                  ? "is a link, and was not followed"
                         : kind == FILE_SEALED ? "is of a kind that the grader cannot open"
                                               : "matches no lesson";
    note(place, json_pack("{ss ss si}", "file", file, "notice", notice, "kind", kind));
}

/* All that is in a student's own archive is read, wanted or not, as only that tells its size. A
 * loose file that may be source is read only as far as source may go. */
static void take_file(const Place *place, const Entry *entry, const char *inner, const char *file) {
    bool guessed = false, clutter = names_clutter(inner), link = entry->type == ENTRY_LINK;
    FileKind kind = clutter ? FILE_OTHER : file_kind(inner, NULL);
    bool may_be_source = kind == FILE_SOURCE || kind == FILE_TEXT;
    const Lesson *named = may_be_source ? lesson_named_by(inner, &guessed) : NULL;
    bool assigned = named && assignment_task(&place->intake->grading->assignment, named);
    bool wanted = !link && (assigned || kind == FILE_ARCHIVE || place->depth);
    size_t size = 0;
    char *bytes = NULL, *problem = NULL;
    if (wanted)
        bytes = read_within_limit(place, entry, file, &size);
    else if (may_be_source && !link)
        bytes = entry_read(entry, MOST_SOURCE_BYTES, &size, &problem);
    free(problem);
    if (wanted && !bytes) return;
    place->student->in_checkout |= lies_in(inner, "lessons") && ends_with(inner, "/starter.cu");
    if (kind == FILE_ARCHIVE && !link)
        open_archive(place, file, bytes, size);
    else if (!clutter && !(may_be_source && take_source(place, file, bytes, size)))
        note_unused(place, file, kind, link);
    free(bytes);
}

static void take(const Place *place, const Entry *entry, const char *inner) {
    if (place->student->refused) return;
    char *file = formatted("%s%s", place->archives, inner);
    if (strlen(file) > LONGEST_PATH)
        refuse(place, formatted("it has a path of more than %d bytes", LONGEST_PATH));
    else if (entry->escapes)
        refuse(place, formatted("the path %s leads out of its archive", file));
    else if (entry->type == ENTRY_LINK && entry->archive)
        refuse(place, formatted("%s is a link or a device, which an archive may not hold", file));
    else if (++place->student->entries > MOST_ENTRIES)
        refuse(place, formatted("it has more than %d files", MOST_ENTRIES));
    else if (entry->type != ENTRY_FOLDER)
        take_file(place, entry, inner, file);
    free(file);
}

static Student *student_for(Intake *intake, const Owner *owner) {
    Class *class = &intake->class;
    char *key = formatted("%d %s %s", owner->origin, owner->id, owner->name);
    if (!json_object_get(intake->numbers, key)) {
        size_t number = class->count;
        json_object_set_new_nocheck(intake->numbers, key, json_integer((json_int_t)number));
        APPEND(class->students, class->count) =
            (Student){owner->origin, formatted("%s", owner->name), formatted("%s", owner->id),
                      .number = number};
    }
    Student *student = must(class->students);
    student += json_integer_at(intake->numbers, key);
    student->late |= owner->late;
    free(key);
    return student;
}

static void remember_attempt(Student *student, const char *name, long long attempt) {
    if (attempt <= student->attempt) return;
    student->attempt = attempt;
    if (student->origin != ORIGIN_CANVAS) return;
    free(student->attachment);
    student->attachment = formatted("%s", name);
}

static bool take_from_export(const Entry *entry, void *context) {
    Intake *intake = context;
    if (intake->grading->only_student) {
        take(&(Place){intake, intake->class.students, .archives = ""}, entry, entry->path);
        return true;
    }
    if (!starts_with(entry->path, intake->export.enclosing))
        return true; /* clutter, or that folder */
    const char *path = entry->path + strlen(intake->export.enclosing);
    char *top = must(strndup(path, strcspn(path, "/")));
    Owner owner;
    if (!strcmp(top, "..")) {
        json_array_append_new(intake->class.notices,
                              json_sprintf("%s leads out of the archive, and was left out", path));
    } else if (names_clutter(top)) {
        /* nobody's work */
    } else if (export_owner_of(&intake->export, path, entry->type == ENTRY_FOLDER, &owner)) {
        Place place = {intake, student_for(intake, &owner), owner.attempt, "", 0};
        remember_attempt(place.student, top, owner.attempt);
        if (!owner.receipt) take(&place, entry, owner.inner);
        owner_free(&owner);
    } else {
        class_alert(&intake->class, "%s %s", path,
                    entry->type == ENTRY_LINK ? "is a link, and was not followed"
                                              : "names no student, and was left out");
    }
    free(top);
    return true;
}

Class intake(const Grading *grading, const json_t *logins) {
    Intake intake = {
        grading, {.notices = json_array(), .alerts = json_array()}, json_object(), {0}};
    if (grading->only_student)
        student_for(&intake, &(Owner){.name = (char *)grading->only_student, .id = ""});
    else
        intake.export = export_recognise(grading, logins);
    if (intake.export.enclosing && *intake.export.enclosing)
        json_array_append_new(
            intake.class.notices,
            json_sprintf("the folder %s was taken to hold the class", intake.export.enclosing));
    export_walk(grading, take_from_export, &intake);
    if (!intake.class.count)
        give_up("%s holds no student's folder or zip, and is no export of Canvas, Moodle or "
                "Blackboard. If it is one student's work, add --student NAME.",
                grading->submissions);
    intake.class.title = intake.export.title;
    json_decref(intake.numbers);
    free(intake.export.enclosing);
    return intake.class;
}
