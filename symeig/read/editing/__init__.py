"""What an editor asks of the reader: to read again after an edit, what a symbol means, and how to mend a step."""
