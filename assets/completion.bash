# shellcheck shell=bash
# Flags and scenes come from the program itself.
_balls() {
  local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} words
  case $previous in
    --boundary) words="walls periodic periodic-x periodic-y" ;;
    --sleep) words="true false" ;;
    --partition) words="auto pairs grid" ;;
    --resize) words="balls world" ;;
    --draw) words="auto fans" ;;
    --sharing) words="auto on off" ;;
    --theme) words="dark light" ;;
    --colour) words="ball speed force group flow vorticity heat tension charge" ;;
    --quantities) words=all ;;
    --load | --save | --contacts | --log | --trajectory | --output | --screenshot | --event | history) return ;;
    *)
      if [[ $current == -* ]]; then
        words=$(balls --help | sed -n 's/^  \(-h,\)\?\(--[a-z-]*\).*/\2/p')
      else
        words=$(balls scenes | cut -d' ' -f1)
        ((COMP_CWORD > 1)) || words+=" run record trace history scenes reference devices bench validate"
      fi
      ;;
  esac
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}
complete -o default -F _balls balls
