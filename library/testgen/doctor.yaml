# The test file that doctor runs.
trial_test: |
  import importlib
  import os

  import pytest


  def test_runs(tmp_path):
      assert tmp_path.is_dir()


  @pytest.mark.parametrize("package", os.environ["TESTGEN_PACKAGES"].split())
  def test_imports(package):
      assert importlib.import_module(package)
