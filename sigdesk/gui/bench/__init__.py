"""The examiner's bench: views of the signatures, and the tools used on them."""
