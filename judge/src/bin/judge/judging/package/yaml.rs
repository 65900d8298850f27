//! A package's YAML files, read leniently and with errors that name the file and the key.

use std::fmt::{self, Display};
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{Context, Result, anyhow, bail, ensure};
use judge::files;
use serde_json::Value;

pub struct Yaml {
    path: PathBuf,
    root: Value,
}

impl Yaml {
    /// `None` if there is no such file. Keys below name nested ones as `limits/memory`.
    pub fn read(path: &Path) -> Result<Option<Self>> {
        if !path.exists() {
            return Ok(None);
        }
        let root: Value = serde_saphyr::from_str(&files::read_text(path)?)
            .map_err(|error| anyhow!("{}", error.without_snippet()))
            .with_context(|| format!("{} is not valid YAML", path.display()))?;
        ensure!(
            root.is_object() || root.is_null(),
            "{}: expected lines of `key: value`",
            path.display()
        );
        Ok(Some(Self { path: path.to_owned(), root }))
    }

    pub fn text(&self, key: &str) -> Result<Option<String>> {
        self.get(key)?.map(|value| self.scalar(key, value)).transpose()
    }

    /// Either a list, or words with spaces between them.
    pub fn words(&self, key: &str) -> Result<Option<Vec<String>>> {
        match self.get(key)? {
            Some(Value::Array(items)) => {
                items.iter().map(|item| self.scalar(key, item).map(Some)).collect()
            }
            _ => {
                Ok(self.text(key)?.map(|text| text.split_whitespace().map(String::from).collect()))
            }
        }
    }

    pub fn number<T: FromStr<Err = String>>(&self, key: &str) -> Result<Option<T>> {
        let number = self.text(key)?.map(|text| text.trim().parse()).transpose();
        number.map_err(|problem| anyhow!("{self}: {key}: {problem}"))
    }

    fn get(&self, key: &str) -> Result<Option<&Value>> {
        let mut value = &self.root;
        for part in key.split('/') {
            ensure!(
                value.is_object() || value.is_null(),
                "{self}: {key}: expected keys, found {value}"
            );
            value = &value[part];
        }
        Ok(Some(value).filter(|value| !value.is_null()))
    }

    fn scalar(&self, key: &str, value: &Value) -> Result<String> {
        match value {
            Value::String(text) => Ok(text.clone()),
            Value::Number(_) | Value::Bool(_) => Ok(value.to_string()),
            _ => bail!("{self}: {key}: expected a single value, found {value}"),
        }
    }
}

impl Display for Yaml {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.path.display().fmt(formatter)
    }
}
