"""Rules from no marks: discovery guesses the examples, and the learner makes the rules."""
