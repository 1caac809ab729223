# shellcheck shell=bash
# The systems of `./dev system`. Each has a build folder of its own and treats warnings as errors.
# What they download stays in .cache/.

cache=$PWD/.cache

system_conda() {
  local prefix=$cache/conda

  .ci/need build display test
  command -v micromamba >/dev/null || die "This needs micromamba: https://mamba.readthedocs.io"
  # The last four hold .pc files that those of the others require.
  [[ -d $prefix ]] || micromamba create --yes --quiet --prefix "$prefix" \
    --override-channels --channel conda-forge \
    glib gtk4 libadwaita gtksourceview json-glib libsoup adwaita-icon-theme \
    zlib expat libxml2-devel xorg-xorgproto
  # Otherwise this GTK would read the schemas of the system's.
  "$prefix/bin/glib-compile-schemas" "$prefix/share/glib-2.0/schemas"

  # Only what is linked here may load these libraries, so LD_LIBRARY_PATH would not do.
  export PKG_CONFIG_PATH=$prefix/lib/pkgconfig:$prefix/share/pkgconfig
  export LDFLAGS=-Wl,-rpath,$prefix/lib LD_RUN_PATH=$prefix/lib
  export XDG_DATA_DIRS=$prefix/share:/usr/share
  configure build-conda --werror
  run_tests build-conda "$@"
}

system_clang19() {
  .ci/need build display test clang19
  export PATH=/usr/lib/llvm-19/bin:$PATH CC=clang-19
  configure build-clang19 --werror
  run_tests build-clang19 "$@"
}

# unpack_arm64 FOLDER PACKAGE...: leaves this system's own apt and dpkg as they are.
unpack_arm64() (
  local root=$1 work deb
  work=$(mktemp -d)
  trap 'rm -rf "$work"' EXIT
  local apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64
    -o APT::Sandbox::User="$(id -un)" -o Dir::State::Lists="$work/lists" -o Dir::Cache="$work"
    -o Dir::State::Status=/dev/null)

  cd "$work" || exit
  mkdir -p lists/partial root "$(dirname "$root")"
  "${apt[@]}" update
  "${apt[@]}" download "${@:2}"
  for deb in *.deb; do
    dpkg-deb --extract "$deb" root
  done
  mv root "$root"
)

system_aarch64() {
  local root=$cache/aarch64 triplet=aarch64-linux-gnu

  .ci/need build display test aarch64
  [[ -d $root ]] || unpack_arm64 "$root" libglib2.0-{0,dev} libffi{8,-dev} libpcre2-{8-0,dev} \
    zlib1g{,-dev} libmount{1,-dev} libblkid{1,-dev} libselinux1{,-dev} libsepol-dev
  configure build
  ninja -C build core/compiler/awaitc

  cat >"$root/cross.ini" <<END
[constants]
libs = '$root/usr/lib/$triplet:$root/lib/$triplet'

[binaries]
c = '$triplet-gcc'
ar = '$triplet-ar'
strip = '$triplet-strip'
pkgconfig = 'pkg-config'
awaitc = '$PWD/build/core/compiler/awaitc'
exe_wrapper = '$PWD/.ci/qemu-aarch64'

[built-in options]
c_link_args = ['-Wl,--disable-new-dtags,-rpath,' + libs]

[properties]
sys_root = '$root'
pkg_config_libdir = '$root/usr/lib/$triplet/pkgconfig'

[host_machine]
system = 'linux'
cpu_family = 'aarch64'
cpu = 'aarch64'
endian = 'little'
END
  configure build-aarch64 --werror --cross-file "$root/cross.ini" -Dlab=false
  # qemu itself grows with each thread that has ended, and that test would measure it.
  run_tests build-aarch64 --no-suite slow --timeout-multiplier 10 \
    --test-args='-s /memory/threads-leave-nothing' "$@"
}

system_wayland() {
  .ci/need build display wayland
  build_product

  XDG_RUNTIME_DIR=$(mktemp -d)
  export XDG_RUNTIME_DIR WAYLAND_DISPLAY=await-lab
  weston --backend=headless-backend.so --use-pixman --width=1600 --height=1000 --no-config \
    --socket="$WAYLAND_DISPLAY" --log="$PWD/build/weston.log" &
  weston=$!
  trap 'kill "$weston"; wait; rm -rf "$XDG_RUNTIME_DIR"' EXIT
  until [[ -S $XDG_RUNTIME_DIR/$WAYLAND_DISPLAY ]]; do
    kill -0 "$weston" || die "Weston did not start: see build/weston.log"
    sleep 0.1
  done

  GDK_BACKEND=wayland G_DEBUG=fatal-warnings GSETTINGS_BACKEND=memory GTK_A11Y=none \
    dbus-run-session -- timeout 120 build/app/await-lab --run "${1-sample}" --autoquit
}
