# Usage: PROGRAM --help | awk -f from-help.awk -v program=PROGRAM -v form=FORM -v version=V \
#   -v rules=IDS - TEMPLATE
# Prints TEMPLATE with its @OPTIONS@ line replaced by the options in FORM: man, bash, zsh or fish.
# They come from --help, so they cannot drift from it. It is awk so that installing needs no Python.

function replaced(text, pattern, replacement) {
  gsub(pattern, replacement, text)
  return text
}

# The words that the option's value may be, where they can be listed.
function choices() {
  if (name == "--explain") return rules
  if (help !~ /^[a-z0-9]+( \(the default\))?(, [a-z0-9]+)+ or [a-z0-9]+$/) return ""
  return replaced(replaced(help, " \\(the default\\)", ""), ",| or", "")
}

# Not by gsub, since awks disagree on backslashes in its replacement.
function escaped(text, character,    at) {
  at = index(text, character)
  if (!at) return text
  return substr(text, 1, at - 1) "\\" character escaped(substr(text, at + 1), character)
}

function roff(text) { return escaped(text, "-") }

function man_entry(    argument) {
  argument = value ? " \\fI" value "\\fR" : optional
  return ".TP\n\\fB" roff(name) "\\fR" argument "\n" roff(help)
}

function bash_entry(    reply) {
  if (choices()) reply = "-W '" choices() "'"
  else if (value ~ /^DIR/) reply = "-d"
  else if (value ~ /^(FILE|PATH)$/) reply = "-f"
  else reply = "-W ''"
  return "  options+=(" name ")" \
    (value ? "\n  [[ $previous == " name " ]] && source=(" reply ")" : "")
}

function zsh_entry(    action) {
  if (choices()) action = "(" choices() ")"
  else if (value ~ /^DIR/) action = "_files -/"
  else if (value ~ /^(FILE|PATH)$/) action = "_files"
  else action = " "
  return "  \"" (help ~ /may be repeated/ ? "*" : "") name (optional ? "=-" : "") \
    "[" escaped(help, ":") "]" \
    (value ? ":" value ":" action : "") (optional ? "::value: " : "") "\" \\"
}

function fish_entry(    argument) {
  if (choices()) argument = " -x -a '" choices() "'"
  else if (value ~ /^DIR/) argument = " -x -a '(__fish_complete_directories)'"
  else if (value ~ /^(FILE|PATH)$/) argument = " -r"
  else argument = value ? " -x" : ""
  return "complete -c " program " " (name ~ /^--/ ? "-l " : "-s ") replaced(name, "^-+", "") \
    argument " -d \"" help "\""
}

function entry() {
  if (form == "man") return man_entry()
  if (form == "bash") return bash_entry()
  return form == "zsh" ? zsh_entry() : fish_entry()
}

NR == FNR {
  if ($0 !~ /^  -/) next
  name = replaced($1, "\\[.*", "")
  optional = substr($1, length(name) + 1)
  value = $2 ~ /^[A-Z]+(\|[a-z]+)?$/ ? $2 : ""
  help = replaced(substr($0, length("  " $1 " " value) + 1), "^ +", "")
  entries = entries entry() "\n"
  next
}

$0 == "@OPTIONS@" { printf "%s", entries; next }
{ print replaced($0, "@VERSION@", version) }

END {
  if (entries) exit 0
  print "from-help.awk: --help listed no options" > "/dev/stderr"
  exit 1
}
