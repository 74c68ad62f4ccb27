"""One module for each command of `pocs`, and the `flags` that they share.

Each has `add_command`, which declares its options, and `run`. They import slow libraries only in
`run`, so that `pocs --help` and a refusal are quick.
"""
