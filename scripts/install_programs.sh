#!/bin/sh
# Installs whichever of the named programs are missing, through apt or Homebrew.
# tesseract-rus stands for Tesseract's data for Russian, and likewise for other languages.
set -eu

apt_package() {
    case $1 in
        tesseract) echo tesseract-ocr ;;
        Xvfb) echo xvfb ;;
        tesseract-*) echo "tesseract-ocr-${1#tesseract-}" ;;
        *) echo "$1" ;;
    esac
}

brew_package() {
    case $1 in
        adb) echo android-platform-tools ;;
        tesseract-*) echo tesseract-lang ;;
        *) echo "$1" ;;
    esac
}

is_installed() {
    case $1 in
        tesseract-*) tesseract --list-langs 2>/dev/null | grep -qx "${1#tesseract-}" ;;
        *) PATH=$PATH:/usr/games command -v "$1" >/dev/null ;;
    esac
}

missing=""
for program in "$@"; do
    is_installed "$program" || missing="$missing $program"
done
[ -n "$missing" ] || exit 0

if command -v apt-get >/dev/null; then
    packages=$(for program in $missing; do apt_package "$program"; done | xargs)
    sudo=""
    [ "$(id -u)" -eq 0 ] || sudo=sudo
    echo "Missing:$missing. Installing with: ${sudo:+sudo }apt-get install $packages"
    $sudo apt-get update -qq || echo "Some package lists could not be refreshed."
    # shellcheck disable=SC2086
    $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $packages >/dev/null
elif command -v brew >/dev/null; then
    packages=$(for program in $missing; do brew_package "$program"; done | xargs)
    echo "Missing:$missing. Installing with: brew install $packages"
    # shellcheck disable=SC2086
    brew install $packages
else
    echo "Missing:$missing. Neither apt nor Homebrew is here: install with your own package manager." >&2
    exit 1
fi
