evaluate:
  authority: D
  title: evaluate's own rule that nothing passes by silence
