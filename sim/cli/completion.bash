# Bash completion for ascsim. It reads the commands, options, chips and codes from the program, so it cannot go stale.
# shellcheck shell=bash

# Adds the lines of standard input that start with the word being completed.
_ascsim_offer() {
    local line
    while IFS= read -r line; do
        if [[ $line == "$word"* ]]; then COMPREPLY+=("$line"); fi
    done
}

_ascsim_paths() {
    compopt -o filenames 2>/dev/null
    local line
    while IFS= read -r line; do COMPREPLY+=("$line"); done < <(compgen "$1" -- "$word")
}

# Completes a value by the name that the help gives it.
_ascsim_value() {
    case $1 in
        DIR | *FOLDER*) _ascsim_paths -d ;;
        *NAME_OR_FILE*)
            _ascsim_offer < <("$program" chips 2>/dev/null | awk 'NR > 1 {print $1}')
            if [[ -n $word ]]; then _ascsim_paths -f; fi
            ;;
        *CODE*) _ascsim_offer < <("$program" explain 2>/dev/null | awk '{print $1}') ;;
        FILE | *.yaml* | KERNEL*) _ascsim_paths -f ;;
        LEVEL) _ascsim_offer < <(sed -nE '/--log-level/{s/.*LEVEL +//; s/ \(default\)//; s/,| or//g; p}' <<<"$help" | tr ' ' '\n') ;;
        *'|'*) _ascsim_offer <<<"${1//|/$'\n'}" ;;
    esac
}

_ascsim() {
    local program=${1/#\~/$HOME} word=$2 previous=$3 help options value
    COMPREPLY=()
    if ((COMP_CWORD == 1)) || [[ ${COMP_WORDS[1]} == help ]]; then
        _ascsim_offer < <("$program" --help 2>/dev/null | awk '/^  [a-z]/ {print $1} END {print "--help\n--version"}')
        return
    fi
    if [[ " ${COMP_WORDS[*]:0:COMP_CWORD} " == *" -- "* ]]; then
        _ascsim_paths -f
        return
    fi
    help=$("$program" "${COMP_WORDS[1]}" --help 2>/dev/null) || return 0
    # One line for each option: its long name, its short one and the name of its value, divided by colons.
    options=$(sed -nE 's/^  ((-.) \[ )?(--[a-z-]+)( \])?( ([^ ]+))?.*/\3:\2:\6/p' <<<"$help")

    # Bash splits --name=value into three words.
    if [[ $previous == = ]]; then previous=${COMP_WORDS[COMP_CWORD - 2]}; fi
    value=$(awk -F : -v name="$previous" '$1 == name || (name != "" && $2 == name) {print $3}' <<<"$options")
    if [[ -n $value ]]; then
        _ascsim_value "$value"
    elif [[ $word == -* ]]; then
        _ascsim_offer < <(cut -d : -f 1 <<<"$options")
    elif [[ ${COMP_WORDS[COMP_CWORD - 1]} != = && ${COMP_WORDS[COMP_CWORD]} != = ]]; then
        _ascsim_value "$(awk 'NR == 1 {print $4}' <<<"$help")"
    fi
}

complete -F _ascsim ascsim
