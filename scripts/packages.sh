# shellcheck shell=bash
# Sourced by the other scripts. `need a b c` installs the system packages behind those names that are missing.

# name | apt | dnf | pacman | brew ("-" where the system brings it or has no use for it)
package_table='
cc      | build-essential | gcc | gcc | -
pkgconf | pkg-config | pkgconf-pkg-config | pkgconf | -
headers | libgl-dev libx11-dev libxrandr-dev libxcursor-dev libxinerama-dev libxi-dev libxxf86vm-dev | libglvnd-devel libX11-devel libXrandr-devel libXcursor-devel libXinerama-devel libXi-devel libXxf86vm-devel | libglvnd libx11 libxrandr libxcursor libxinerama libxi libxxf86vm | -
driver  | libegl1 libegl-mesa0 libglx-mesa0 libgl1-mesa-dri | libglvnd-egl mesa-libEGL mesa-libGL mesa-dri-drivers | mesa | -
xvfb    | xvfb | xorg-x11-server-Xvfb | xorg-server-xvfb | -
xdotool | xdotool | xdotool | xdotool | -
glslang | glslang-tools | glslang | glslang | glslang
qemu    | qemu-user | qemu-user | qemu-user | -
ffmpeg  | ffmpeg | ffmpeg-free | ffmpeg | ffmpeg
admesh  | admesh | admesh | - | admesh
assimp  | assimp-utils | assimp | assimp | assimp
rsvg    | librsvg2-bin | librsvg2-tools | librsvg | librsvg
lua     | lua5.1 | - | lua51 | -
node    | nodejs npm | nodejs npm | nodejs npm | node
numpy   | python3-numpy python3-nibabel | python3-numpy python3-nibabel | - | -
scipy   | python3-scipy | python3-scipy | - | -
formats | python3-tifffile python3-zarr python3-h5py python3-netcdf4 teem-apps hdf5-tools | - | - | -
chromium | chromium | chromium | chromium | -
zstd    | zstd | zstd | zstd | zstd
weston  | weston xwayland | weston xorg-x11-server-Xwayland | weston xorg-xwayland | -
mingw   | gcc-mingw-w64-x86-64 | mingw64-gcc | mingw-w64-gcc | -
'

has() { command -v "$1" >/dev/null 2>&1; }

# present asks for the thing itself, not for a package name, so that it is right on any distribution.
present() {
	if [ "$(uname)" != Linux ] && [ "$1" != cc ] && [ "$1" != glslang ]; then return 0; fi
	case $1 in
	cc) echo '#include <stdlib.h>' | "$(go env CC)" -E - >/dev/null 2>&1 ;;
	pkgconf) has pkg-config ;;
	headers) pkg-config --exists gl x11 xrandr xcursor xinerama xi xxf86vm 2>/dev/null ;;
	driver)
		PATH=$PATH:/sbin:/usr/sbin ldconfig -p 2>/dev/null | grep 'libEGL\.so\.1' >/dev/null &&
			compgen -G '/usr/share/glvnd/egl_vendor.d/*.json' >/dev/null
		;;
	xvfb) has Xvfb ;;
	xdotool) has xdotool ;;
	glslang) has glslangValidator ;;
	ffmpeg | admesh | assimp | zstd) has "$1" ;;
	chromium) has chromium || has chromium-browser ;;
	rsvg) has rsvg-convert ;;
	lua) has lua5.1 ;;
	weston) has weston && has Xwayland ;;
	mingw) has x86_64-w64-mingw32-gcc ;;
	node) has node && has npm ;;
	numpy) /usr/bin/python3 -c 'import numpy, nibabel' 2>/dev/null ;;
	scipy) /usr/bin/python3 -c 'import scipy' 2>/dev/null ;;
	formats) has teem-unu && /usr/bin/python3 -c 'import tifffile, zarr, h5py, netCDF4' 2>/dev/null ;;
	qemu) has qemu-aarch64 || [ "$(uname -m)" != x86_64 ] ;;
	esac
}

need() {
	if ! has go; then
		echo "hypercut: Go 1.26 or later is needed and is not on the PATH" >&2
		exit 1
	fi
	local missing=() name
	for name in "$@"; do present "$name" || missing+=("$name"); done
	[ ${#missing[@]} -gt 0 ] || return 0

	local column=2 install=
	if has apt-get; then
		install='apt-get install -y --no-install-recommends'
	elif has dnf; then
		column=3 install='dnf install -y'
	elif has pacman; then
		column=4 install='pacman -S --needed --noconfirm'
	elif has brew; then
		column=5 install='brew install'
	fi
	if [ "$(uname)" = Darwin ] && ! present cc; then
		echo "hypercut: a C compiler is missing. Run: xcode-select --install" >&2
		exit 1
	fi
	local packages=
	for name in "${missing[@]}"; do
		packages+=" $(awk -F'|' -v n="$name" -v c="$column" '$1 ~ "^" n " *$" && $c !~ /^ *- *$/ {print $c}' <<<"$package_table")"
	done
	packages=$(xargs <<<"$packages")
	# What a system has no package for is left to the tests, which skip without it.
	[ -n "$packages" ] || return 0
	if [ -z "$install" ]; then
		echo "hypercut: no known package manager. Install your system's equivalent of: apt-get install $packages" >&2
		exit 1
	fi

	local sudo=
	if [ "$(id -u)" != 0 ] && [ "$column" != 5 ]; then
		# Without a terminal sudo cannot ask for a password.
		if has sudo && { [ -t 0 ] || sudo -n true 2>/dev/null; }; then
			sudo=sudo
		else
			echo "hypercut: system packages are missing. Run as root: $install $packages" >&2
			exit 1
		fi
	fi
	echo "hypercut: installing $packages" >&2
	# Standard output belongs to the program, and standard input may be its script.
	if [ "$column" = 2 ]; then $sudo apt-get update -qq >&2 </dev/null || true; fi
	# shellcheck disable=SC2086 # both are word lists
	if ! $sudo env DEBIAN_FRONTEND=noninteractive $install $packages >&2 </dev/null; then
		echo "hypercut: the install failed. Run: ${sudo:+sudo }$install $packages" >&2
		exit 1
	fi
}
