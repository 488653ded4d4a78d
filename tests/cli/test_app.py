import typer

from scoredle.cli.app import _app


def outcome(process, *arguments):
    try:
        return process(*arguments)
    except typer.TyperException as error:
        return error.format_message()


def test_values_are_read_as_typer_would_read_them():
    group = typer.main.get_command(_app([]))
    context, seen = typer.Context(group), set()
    for parameter in (p for one in group.commands.values() for p in one.get_params(context)):
        kind = parameter.type_descriptor.annotation
        if parameter.callback or (key := (kind, parameter.required, parameter.multiple)) in seen:
            continue
        seen.add(key)
        texts = ["", "7", "007", "-7", "7.5", " 7", "٧", "9" * 30, "crane"]
        values = {bool: [True, False], list[str]: [(), ("a", "b")]}.get(kind, texts)
        for value in (None, *values):
            ours = outcome(parameter.process_value, context, value)
            assert ours == outcome(type(parameter).process_value, parameter, context, value)
    assert len(seen) > 5
