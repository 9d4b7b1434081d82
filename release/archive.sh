#!/usr/bin/env bash
# Packs a binary into the release archive with its checksum, and prints the archive's path: archive.sh BINARY FOLDER
set -euo pipefail
binary=$(realpath "$1")
folder=$(realpath --canonicalize-missing "$2")
cd "$(dirname "$0")/.."

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# A build with no WASM toolchain succeeds too, so ask the binary for what a browser would.
serves_wasm() (
  coproc server { exec env -i "$binary" serve --json --data "$scratch/data" --listen 127.0.0.1:0; }
  pid=$!
  trap 'kill "$pid" && wait "$pid"' EXIT
  url=$(jq --null-input --raw-output 'input.url' <&"${server[0]}") || exit
  get() { curl --silent --fail --location --noproxy '*' "$url$1"; }
  assets=$(get /login | grep --only-matching '/assets/[0-9a-f]*' | sort --unique) || exit
  get "$assets/app_bg.wasm" >"$scratch/app.wasm" && cmp --silent --bytes 4 "$scratch/app.wasm" <(printf '\0asm')
)

if ! serves_wasm; then
  echo "$binary serves no WASM, so its pages would be read-only. \`./dev dist\` builds one that does." >&2
  exit 1
fi

version=$("$binary" --version)
name=proofboard-${version#proofboard }-$(rustc --print host-tuple)
root=$scratch/$name

mkdir -p "$root/completions"
cp "$binary" "$root/proofboard"
"$binary" completions bash >"$root/completions/proofboard.bash"
"$binary" completions zsh >"$root/completions/_proofboard"
"$binary" completions fish >"$root/completions/proofboard.fish"
# In their places, so that the README's links hold.
cp -R --parents README.md CONTRIBUTING.md LICENSE deploy docs examples public/inter-LICENSE.txt "$root"
release/notices.sh >"$root/THIRD-PARTY-NOTICES.txt"

tar --create --gzip --file "$scratch/$name.tar.gz" --directory "$scratch" \
  --sort name --owner 0 --group 0 --numeric-owner --mode u=rwX,go=rX "$name"
(cd "$scratch" && sha256sum "$name.tar.gz" >"$name.tar.gz.sha256")
mkdir -p "$folder"
mv "$scratch/$name.tar.gz" "$scratch/$name.tar.gz.sha256" "$folder"
echo "$folder/$name.tar.gz"
