"""Results as sentences, charts and tables. They only draw: they fit nothing and judge nothing."""
