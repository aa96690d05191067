"""One module for each command named in `parser.COMMANDS`, imported only when it is chosen.

Each has two functions. `declare(option)` lists the command's options, whose help texts are
`cli.<command>.<option>` in the language files. `run(arguments)` does the work, and may return an
exit status or raise a `Refusal`.
"""
