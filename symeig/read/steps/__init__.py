"""From the relations of a document to the checked steps of a derivation."""
