"""Keeps secrets and personal identifiers from the model provider, the audit trail and the logs.

finding/      Where they are in a text: by pattern, or because they are known names or numbers.
directory     The company's people, and the values that a conversation has brought up.
masking       `Masker` swaps them for placeholders, and placeholders back for their values.
placeholders  How a placeholder is written.
stand_ins     Masking for the data that a model's code runs on.
search        Masking for a hosted embedding and reranking service.
redaction     Removes them for good.
logs          The log formatter, which redacts.

Nothing here queries the database. `permissions.directory.names` reads the people, and the `personal_values` modules of
`agents.prompt` and `tools.gateway` read a conversation's messages and results.
"""
