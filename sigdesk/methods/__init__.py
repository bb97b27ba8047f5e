"""Methods that are fitted on references and score a questioned signature."""
