"""Files and the text in them: where the formulas, directives and macros are."""
