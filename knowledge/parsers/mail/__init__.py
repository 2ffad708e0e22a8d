"""Mail, in the formats of the internet and of Outlook."""
