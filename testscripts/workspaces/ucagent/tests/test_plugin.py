from reset_audit.plugin import get_plugin


def test_the_workflow_has_its_file():
    assert get_plugin().workflows[0].config_file.is_file()
