# shellcheck shell=bash
# Completes the options of paraprof and its other names, from what their help lists.

# The help of program $1, with each wrapped line joined to the one before.
_paraprof_help() {
  local asking=--help
  [[ ${1##*/} != paraprof && ${1##*/} != perfexplorer ]] || asking=--help-all
  LC_ALL=C "${1/#\~/$HOME}" "$asking" 2>/dev/null | sed -zE 's/\n {5,}/ /g; s/([:,])\n  ([a-z])/\1 \2/g'
}

# The words that may follow option $2, by the help $1. None stands for a file or for free text.
_paraprof_choices() {
  case $2 in
    --view) sed -n 's/^Views://p' <<<"$1" ;;
    --filetype | -f) sed -n 's/^File types://p' <<<"$1" ;;
    *) sed -nE "s/^ +$2 WH[A-Z]+ +(.*(:|by) )?(.*, .* or .*)/\3/p" <<<"$1" ;;
  esac | tr -s ', ' '\n' | grep -vxE 'or|[A-Z]*'
}

_paraprof() {
  local words='' previous=$3
  [[ $previous != = ]] || previous=${COMP_WORDS[COMP_CWORD - 2]}
  if [[ $2 == -* ]]; then
    words=$(_paraprof_help "$1" | sed -nE 's/^ +(-., )?(--[a-z0-9-]+).*/\2/p' | sort -u)
  elif [[ $previous =~ ^-[a-z-]+$ ]]; then
    words=$(_paraprof_choices "$(_paraprof_help "$1")" "$previous")
  fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2")
}

complete -o default -F _paraprof paraprof perfexplorer pprof ktau_profile_merge ktau_profile_merge.py paraprof-mpi
