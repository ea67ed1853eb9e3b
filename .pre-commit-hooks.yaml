# For pre-commit (https://pre-commit.com). Both hooks check every game in git's index.
- id: cardc
  name: cardc validate
  description: Builds cardc, and checks the staged games with it.
  entry: cardc validate --staged
  language: rust
  pass_filenames: false
  always_run: true
- id: cardc-installed
  name: cardc validate
  description: Checks the staged games with the cardc that is on PATH, such as one from a wheel.
  entry: cardc validate --staged
  language: system
  pass_filenames: false
  always_run: true
