"""Commands: `verbs` lists them, `arguments` reads their words, and each handler calls the services and answers."""
