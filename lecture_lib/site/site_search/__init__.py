"""The search page: glossary terms lead to the section that teaches them; Pagefind does the rest."""
