"""The words round the formulas: sentences, what they say of symbols, and the cues that give a relation its role."""
