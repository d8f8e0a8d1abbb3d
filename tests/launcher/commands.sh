#!/usr/bin/env bash
# The launcher builds what each command needs, and hands the program everything untouched.
# shellcheck source-path=SCRIPTDIR
# shellcheck source=fixture.bash
. "$(dirname "$0")/fixture.bash"

scenario 'each command line has its target'
# shellcheck source=../../common/cli/setup/target.sh
. "$source_root/common/cli/setup/target.sh"
while read -r -a words; do
    target_for "${words[@]:1}"
    expect_equal "$REPLY for ${words[*]}" "${words[0]} for ${words[*]}"
done <<'END'
clinic-check
clinic-check check 403
clinic-check author verify
clinic-check --backend sim
clinic-check --backend=sim --all
clinic-check --workspace grade
clinic-check --back sim
clinic-check --json
clinic-run run grade.cu -- test
clinic-run --backend sim run a.cu
clinic-check hint
clinic-check profile 901
clinic-run --course grade read
clinic-run --help
clinic-run --backend sim --version
clinic-run nonsense
clinic-grade grade in --out out
clinic-grade --json report.json grade in
all test -R x
END

scenario 'targets are built once, and only when needed'
launch --setup-only read
expect_status 0
expect_equal "$out" ''
expect test ! -e "$checkout/build/made-check"
launch
expect test -e "$checkout/build/made-check" -a ! -e "$checkout/build/made-grade"
launch grade
expect test -e "$checkout/build/made-grade"
for command in run check grade; do
    launch "$command"
    expect_equal "$out$err" "first:[$command]"
done
expect_builds 3

scenario 'stdin, stdout, arguments and status belong to the program' "café's my course"
input='for the program' launch cat
expect_equal "$out" 'for the program'
expect_within "$err" 'building clinic-run'
launch run 'a b' '' '*' --setup-only
expect_equal "$out" 'first:[run][a b][][*][--setup-only]'
launch exit 3
expect_status 3

scenario 'a link, another directory and another shell'
mkdir "$machine/elsewhere"
ln -s ../checkout/clinic "$machine/elsewhere/link"
capture env -C "$machine/elsewhere" ./link pwd
expect_equal "$out" "$machine/elsewhere"
capture sh "$checkout/clinic" doctor
expect_equal "$out$err" 'first:[doctor]'
cp "$checkout/clinic" "$machine/elsewhere/copy"
capture "$machine/elsewhere/copy"
expect_status 2
expect_within "$err" 'outside its checkout'

scenario 'test builds everything and runs CTest'
launch test -R good
expect_status 0
expect test -e "$checkout/build/made-grade"
launch test
expect test "$status" -ne 0
expect_within "$out" 'why it failed'
launch test -R no-such-test
expect test "$status" -ne 0
