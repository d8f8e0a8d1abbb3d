# shellcheck shell=bash
# Which CMake target a command line needs. The targets form a chain, each including those before
# it: clinic-run, clinic-check, clinic-grade, all. The program itself judges the arguments.

# target_for ARGUMENT...: sets REPLY to the target.
target_for() {
    if [[ ${1:-} == test ]]; then
        REPLY=all
        return
    fi
    # After options, an unknown word may be an option's value, which leaves no command at all.
    local otherwise=clinic-run
    while [[ ${1:-} == -* ]]; do
        case $1 in
        -h | --help | --version) set -- help && break ;;
        --backend | --json | --workspace | --course | --kind | --out | --lessons) (($# == 1)) || shift ;;
        esac
        shift
        otherwise=clinic-check
    done
    case ${1:-check} in
    check | watch | profile | view | list | hint | author) REPLY=clinic-check ;;
    grade) REPLY=clinic-grade ;;
    run | nvcc | read | explain | doctor | reset | solution | submit | init | add | completion | help)
        REPLY=clinic-run
        ;;
    *) REPLY=$otherwise ;;
    esac
}

# target_includes TARGET PART: whether building TARGET also builds PART.
target_includes() {
    local target
    for target in clinic-run clinic-check clinic-grade all; do
        [[ $target == "$2" ]] && return 0
        [[ $target == "$1" ]] && return 1
    done
    return 1
}
