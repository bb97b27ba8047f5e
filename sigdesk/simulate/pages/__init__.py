"""The page simulator: letters, forms, cheques, specimen sheets and pictures, with every pixel labelled."""
