"""Pipeline steps that scikit-learn lacks. Exported scripts hold copies of these modules."""
