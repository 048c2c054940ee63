#!/bin/sh
# Installs an operator package that ascsim has built. The package's library follows this script.
set -eu
root=${ASCEND_OPP_PATH:-}
for option in "$@"; do
    case $option in
        --install-path=/*) root=${option#*=} ;;
        --quiet) ;;
        *) echo "usage: $0 [--quiet] [--install-path=ABSOLUTE_PATH]" >&2 && exit 2 ;;
    esac
done
if [ -z "$root" ]; then echo "error: source ascsim's set_env.sh first, or give --install-path" >&2 && exit 2; fi
package=$root/vendors/@name@
if [ -e "$package" ] && [ ! -e "$package/.ascsim" ]; then
    echo "error: $package is a package that ascsim has not installed; give another --install-path" >&2 && exit 2
fi

mkdir -p "$package/op_api/lib" "$package/op_api/include" "$package/bin" "$package/scripts"
: >"$package/.ascsim"
# A process may be using the old library, so it is replaced and not changed.
tail -n +"$(awk '/^exit 0$/ { print NR + 1; exit }' "$0")" "$0" >"$package/op_api/lib/.new"
chmod +x "$package/op_api/lib/.new"
mv "$package/op_api/lib/.new" "$package/op_api/lib/libcust_opapi.so"
cat >"$package/bin/set_env.bash" <<'END'
ascsim_package=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
export ASCEND_CUSTOM_OPP_PATH=$ascsim_package${ASCEND_CUSTOM_OPP_PATH:+:$ASCEND_CUSTOM_OPP_PATH}
export LD_LIBRARY_PATH=$ascsim_package/op_api/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
END
cat >"$package/scripts/uninstall.sh" <<'END'
cd "$(dirname "$(readlink -f "$0")")/.." || exit
rm .ascsim op_api/lib/libcust_opapi.so bin/set_env.bash scripts/uninstall.sh
rmdir op_api/lib op_api/include op_api bin scripts "$PWD"
END
echo "SUCCESS: installed in $package"
exit 0
