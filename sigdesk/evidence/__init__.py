"""Score to likelihood ratio to verdict; copies; suitability."""
