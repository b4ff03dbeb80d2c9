# METADATA
# description: Builds the workspaces of the pack's tests, as objects that map paths to contents.
package skills.lib.fixture_test

entry_path := "skills/tidy/SKILL.md"

claude_entry_path := ".claude/skills/tidy/SKILL.md"

valid_workspace := build_skill_with_body("", {})

format_front_matter(fields) := $"---\n{fields}\n---\n"

# The content of a valid entry file.
format_entry(name) := format_front_matter($"name: {name}\ndescription: Tidies tables.")

# A skill whose front matter has only `fields`.
build_skill(fields) := {entry_path: format_front_matter(fields)}

# A skill with a valid name and description, followed by `fields`.
build_skill_with_fields(fields) := build_skill($"name: tidy\ndescription: Tidies tables.\n{fields}")

# A valid skill whose `body` starts on line 5, and `other_files`.
build_skill_with_body(body, other_files) := object.union({entry_path: $"{format_entry("tidy")}{body}"}, other_files)

# `files`, and a manifest that makes the directory "p" a plugin.
add_plugin_manifest(files) := object.union({"p/.claude-plugin/plugin.json": `{"name": "p"}`}, files)

repeat_text(repetitions, content) := concat("", [content | some _ in numbers.range(1, repetitions)])
