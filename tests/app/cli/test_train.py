from click.testing import CliRunner

from app.cli import main


def test_a_scale_that_is_no_number_is_refused_before_the_folder_is_begun(tmp_path):
    result = CliRunner().invoke(main, ["train", str(tmp_path), "--scale", "nan"], catch_exceptions=False)
    assert (result.exit_code, "must be a number" in result.output) == (2, True)
    assert list(tmp_path.iterdir()) == []
