# The name that older samples source.
# shellcheck shell=bash source=sim/toolkit/set_env.sh
source "$(dirname "${BASH_SOURCE[0]}")/../set_env.sh"
