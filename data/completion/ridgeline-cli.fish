# The program itself knows the candidates, its plugins' too.

function __ridgeline_cli_offers
    set --local words (commandline --tokenize --cut-at-cursor --current-process)
    set --local typed (commandline --current-token --cut-at-cursor)
    $words[1] --complete $words[2..] "$typed" 2>/dev/null | string match --entire --regex .
    or __fish_complete_path "$typed"
end

complete --command ridgeline-cli --no-files --arguments '(__ridgeline_cli_offers)'
