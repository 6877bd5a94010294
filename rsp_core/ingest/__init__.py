"""Tables, CoNLL-U and raw text in; counts out."""
