"""Pages to rules, after Zhi and Chen (2008). `learner.learn` is the door."""
