#compdef ridgeline

_arguments '*:profile:_files' --
