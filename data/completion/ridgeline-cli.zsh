#compdef ridgeline-cli
# The program itself knows the candidates, its plugins' too.

local -a offers=(${(f)"$($words[1] --complete "${(@Q)words[2,CURRENT]}" 2>/dev/null)"})

if (( $#offers )); then
  offers=(${${offers%$'\t'}/$'\t'/:})
  _describe candidate offers
else
  compset -P '--*='
  _files
fi
