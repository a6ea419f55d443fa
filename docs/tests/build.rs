//! Lists the pages of the manual, so that none can be forgotten.

use std::{env, error::Error, fmt::Write, fs, path::Path};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=..");
    let mut modules = String::new();
    for page in glob::glob("../../README.md")?.chain(glob::glob("../**/*.md")?) {
        let page = page?.display().to_string();
        let name = page.trim_start_matches(['.', '/']).replace(|c: char| !c.is_alphanumeric(), "_");
        let path = format!("concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/\", {page:?})");
        writeln!(modules, "#[doc = include_str!({path})] mod {} {{}}", name.to_lowercase())?;
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("pages.rs"), modules)?)
}
