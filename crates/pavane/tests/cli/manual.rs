//! The commands and the links in every page of the manual, and the examples in every `--help`.
//!
//! In a `console` block, each `$` line must print what follows it, where `…` stands for any text.
//! In an `sh` block, the lines that start with `pavane` must give an answer.

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::Command,
};

use crate::harness::{root, run};

struct Example {
    command: String,
    /// Standard output and standard error together.
    output: String,
}

impl Example {
    /// A command that may print anything, and may prove that there is no solution.
    fn answering(command: &str) -> Self {
        let command = format!("{command}\n[ $? -le 1 ] && echo answered");
        Self { command, output: "…answered\n".into() }
    }

    fn fits(&self, output: &str) -> bool {
        let mut pieces = self.output.trim_end().split('…');
        let Some(mut rest) = output.trim_end().strip_prefix(pieces.next().unwrap()) else {
            return false;
        };
        let Some(last) = pieces.next_back() else { return rest.is_empty() };
        let found = |piece| rest.split_once(piece).map(|(_, after)| rest = after).is_some();
        pieces.all(found) && rest.ends_with(last)
    }
}

/// Runs examples in one shell, beside a copy of `examples`, and describes those that went wrong.
fn faults(source: &str, examples: &[Example]) -> Vec<String> {
    const GAP: char = '\u{1e}';
    let folder = tempfile::tempdir().unwrap();
    let mut script = String::from("exec 2>&1; cp -R \"$ROOT/examples\" . || exit\n");
    for Example { command, .. } in examples {
        script += &format!("{command}\ncode=$?; printf '{GAP}'; (exit $code)\n");
    }
    let programs = Path::new(env!("CARGO_BIN_EXE_pavane")).parent().unwrap();
    let path = format!("{}:{}", programs.display(), env::var("PATH").unwrap());
    let mut shell = Command::new("sh");
    shell.args(["-c", &script]).env("PATH", path).env("ROOT", root()).current_dir(folder.path());
    let printed = String::from_utf8_lossy(&shell.output().unwrap().stdout).into_owned();
    let outputs = printed.split(GAP).chain(std::iter::repeat("(the shell had ended)"));
    let wrong = examples.iter().zip(outputs).filter(|(example, output)| !example.fits(output));
    let describe = |(Example { command, output }, printed): (&Example, &str)| {
        format!("{source}: $ {command}\nshould print\n{output}but printed\n{printed}")
    };
    wrong.map(describe).collect()
}

fn pages() -> Vec<PathBuf> {
    let root = glob::Pattern::escape(root().to_str().unwrap());
    let find = |pattern| glob::glob(&format!("{root}/{pattern}")).unwrap().map(Result::unwrap);
    ["*.md", "docs/**/*.md"].into_iter().flat_map(find).collect()
}

/// Each line of a page but the fences, with the language of its block if it is in one.
fn lines(page: &str) -> impl Iterator<Item = (Option<&str>, &str)> {
    let mut language = None;
    page.lines().filter_map(move |line| {
        let Some(opened) = line.strip_prefix("```") else { return Some((language, line)) };
        language = language.xor(Some(opened));
        None
    })
}

fn examples_in(page: &str) -> Vec<Example> {
    let mut examples = Vec::new();
    for (language, line) in lines(page) {
        match (language, line.strip_prefix("$ ")) {
            (Some("console"), Some(command)) => {
                examples.push(Example { command: command.into(), output: String::new() });
            }
            (Some("console"), None) => examples.last_mut().unwrap().output += &format!("{line}\n"),
            (Some("sh"), _) if line.starts_with("pavane ") => {
                examples.push(Example::answering(line));
            }
            _ => {}
        }
    }
    examples
}

#[track_caller]
fn assert_none(faults: &[String]) {
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

#[test]
fn the_commands_print_what_the_pages_show() {
    let (mut count, mut all_faults) = (0, Vec::new());
    for page in pages() {
        let examples = examples_in(&fs::read_to_string(&page).unwrap());
        count += examples.len();
        all_faults.extend(faults(page.file_name().unwrap().to_str().unwrap(), &examples));
    }
    assert!(count > 0);
    assert_none(&all_faults);
}

#[test]
fn a_wrong_example_is_noticed() {
    let page = "```console\n$ pavane count examples/queens.dlx\n9…1\n$ seq 3\n1\n…\n3\n```\n\
                ```sh\npavane count nothing.dlx\ncargo is not run\n```";
    assert_eq!(faults("page", &examples_in(page)).len(), 2);
}

/// The lines below a heading of a command's help.
fn section<'a>(help: &'a str, heading: &'a str) -> impl Iterator<Item = &'a str> {
    help.lines().skip_while(move |line| *line != heading).skip(1).take_while(|it| !it.is_empty())
}

#[test]
fn the_examples_in_the_help_work() {
    let (mut commands, mut all_faults) = (vec![String::new()], Vec::new());
    while let Some(command) = commands.pop() {
        let help = run(&format!("{command} --help"), "").answer();
        // The further lines of a long description are indented more.
        let names = section(&help, "Commands:").filter_map(|line| line[2..].split(' ').next());
        let names = names.filter(|name| !matches!(*name, "" | "help"));
        commands.extend(names.map(|name| format!("{command} {name}")));
        let examples: Vec<_> = section(&help, "Examples:").map(Example::answering).collect();
        assert!(!examples.is_empty(), "{command} has none");
        all_faults.extend(faults(&format!("pavane{command} --help"), &examples));
    }
    assert_none(&all_faults);
}

/// The name under which GitHub and others link to a heading.
fn anchor(heading: &str) -> String {
    let title = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
    title.replace(|c: char| !c.is_alphanumeric() && !"-_".contains(c), "")
}

fn prose(page: &Path) -> Vec<String> {
    let text = fs::read_to_string(page).unwrap();
    lines(&text).filter(|(language, _)| language.is_none()).map(|it| it.1.into()).collect()
}

#[test]
fn every_link_leads_somewhere() {
    let mut broken = Vec::new();
    for page in pages() {
        let text = prose(&page).join("\n");
        let links = text.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for link in links.filter(|link| !link.contains("://")) {
            let (file, name) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let is_it = |line: &String| line.starts_with('#') && anchor(line) == name;
            if !target.exists() || !name.is_empty() && !prose(&target).iter().any(is_it) {
                broken.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert_none(&broken);
}
