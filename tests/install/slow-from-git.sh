#!/usr/bin/env bash
# A copy built from a git URL works with the checkout and its build deleted: installed and then
# moved, and unpacked from the archive on a machine whose g++ is another.
# shellcheck source-path=SCRIPTDIR source=fixture.bash
. "$(dirname "$0")/fixture.bash"
needs git g++-11 g++-12 strace

# The build's compiler is a link, so that the test can take it away.
mkdir built-with other
ln -s "$(command -v g++-12)" built-with/g++
ln -s "$(command -v g++-11)" other/g++
publish origin.git
quietly git clone "file://$scratch/origin.git" checkout
quietly cmake -S checkout -B checkout/build -DCLINIC_CXX="$scratch/built-with/g++"
quietly cmake --build checkout/build
quietly cmake --install checkout/build --prefix "$scratch/first"
quietly cpack --config checkout/build/CPackConfig.cmake -G TGZ -B packages
rm -rf checkout origin.git

moved="$scratch/moved, café"
mv first "$moved"
"$root/tests/install/use-copy.sh" "$moved"

# reads_headers PREFIX: whether a compile reads the headers that the prelude holds.
reads_headers() {
    quietly strace -f -e trace=openat -o opened \
        "$1/bin/clinic" run --backend sim "$1/share/clinic/solutions/403-pad-matrix.cu"
    grep -q clinic/atomics.h opened
}
! reads_headers "$moved" || fail "the moved copy does not use its precompiled prelude"

rm -r built-with "$moved"
mkdir unpacked
tar -xf packages/*.tar.gz -C unpacked --strip-components=1
PATH=$scratch/other:$PATH
"$root/tests/install/use-copy.sh" "$scratch/unpacked"
reads_headers unpacked || fail "the other g++ was not used"

rm other/g++
printf '#!/bin/sh\necho 9.4.0\n' >other/g++
chmod +x other/g++
status=0
unpacked/bin/clinic check 403 --workspace mine --backend sim >said 2>&1 || status=$?
if ((status != 2)) || ! grep -q 'needs g++ 11 or later' said; then
    fail "an old g++ gave exit code $status and: $(cat said)"
fi

quietly cmake -S "$root/tests/install/consumer" -B consumer -DCMAKE_PREFIX_PATH="$scratch/unpacked"
quietly cmake --build consumer
quietly consumer/use-support
if cmake consumer -DWITH_REFERENCE=ON >said 2>&1 || ! grep -q CLINIC_REFERENCE=ON said; then
    fail "asking for a missing clinic::reference gave: $(cat said)"
fi
