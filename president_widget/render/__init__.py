"""Card art, pictures and markup."""
