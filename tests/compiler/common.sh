# shellcheck shell=bash
# For the scripts here. They need awaitc on the PATH and await-1 in pkg-config.

here=$(dirname "$(realpath "$0")")
# shellcheck source=../tap.sh
source "$here/../tap.sh"

export LC_ALL=C
read -ra cflags < <(pkg-config --cflags await-1)
read -ra libs < <(pkg-config --libs await-1)
strict=(-Wall -Wextra -Wno-unused-parameter -Wmissing-prototypes -Werror)

# build COMPILER ARGUMENT...: links ./program, with no warning.
build() {
  awaitc "$@" "${strict[@]}" "${cflags[@]}" -o program "${libs[@]}"
}

# compile COMPILER ARGUMENT...
compile() {
  awaitc "$@" -c "${cflags[@]}"
}

# write_program FILE [VALUE]: a program that suspends, and then prints the value.
write_program() {
  mkdir -p "$(dirname "$1")"
  cat >"$1" <<END
#include <await.h>
${3-}
async static int
get (void)
{
  await (aw_yield ());
  return ${2-42};
}

int
main (void)
{
  g_print ("%d\n", aw_block_on (get ()));
}
END
}

# prints TEXT COMMAND...
prints() {
  local output
  output=$("${@:2}")
  [[ $output == "$1" ]] || fail "'${*:2}' printed '$output', not '$1'"
}

# exits STATUS COMMAND...: leaves its standard error in the file errors.
exits() {
  local status=0
  "${@:2}" 2>errors || status=$?
  ((status == $1)) || fail "'${*:2}' exited with $status, not $1: $(<errors)"
}

# has FILE PATTERN
has() {
  grep -aqE -- "$2" "$1" || fail "no '$2' in $1: $(head -c 4000 "$1")"
}

# lacks FILE PATTERN
lacks() {
  ! grep -aE -- "$2" "$1" || fail "'$2' is in $1"
}

in_new_folder() {
  cd "$(mktemp -d -p .)" || return
  "$@"
}

# run_checks FUNCTION...: each is a test, in a folder of its own.
run_checks() {
  local name
  for name; do
    check "${name//_/ }" in_new_folder "$name"
  done
}
