testgen-skill:
  authority: A
  title: The unit-test-python-generate-run skill
  url: https://github.com/FanaticsKang/auto_test_gen
testgen-scripts:
  authority: B
  title: That skill's scripts and reference pages
  url: https://github.com/FanaticsKang/auto_test_gen
python-tools:
  authority: C
  title: The behaviour of Python, pytest and coverage.py
testgen-pack:
  authority: D
  title: This pack's own protocol
