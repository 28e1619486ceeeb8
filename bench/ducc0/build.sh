#!/usr/bin/env bash
# usage: build.sh PIP FOLDER
# Compiles ducc0's FFT from its source distribution into FOLDER/ducc0.so, unless that is up to date for this processor.
set -euo pipefail
pip=$1
folder=$2
here=$(dirname "$0")
version=0.42.0
source=$folder/ducc0-$version/src

stamp=$({ g++ -march=native -Q --help=target && cat "$here"/*; } | cksum)
if [[ -f $folder/ducc0.so && $(cat "$folder/ducc0.stamp" 2>/dev/null) == "$stamp" ]]; then exit; fi

if [[ ! -d $source ]]; then
  "$pip" download --quiet --no-deps --no-binary ducc0 --dest "$folder" "ducc0==$version"
  tar -xf "$folder/ducc0-$version.tar.gz" -C "$folder"
fi

# The flags are those of ducc0's own build. Linking with -ffast-math would flush denormals in the whole process.
echo "Compiling ducc0 $version"
objects=()
for file in "$here/module.cpp" "$source"/ducc0/infra/{threading,mav,string_utils}.cc; do
  objects+=("$folder/$(basename "$file").o")
  g++ -std=c++17 -O3 -march=native -ffast-math -fopenmp -fPIC -fvisibility=hidden -Wno-psabi -I "$source" \
    -DBENCH_DUCC0_VERSION="\"$version\"" -c "$file" -o "${objects[-1]}"
done
g++ -shared -fopenmp -Wl,--no-undefined "${objects[@]}" -o "$folder/ducc0.so"
rm "${objects[@]}"
echo "$stamp" >"$folder/ducc0.stamp"
