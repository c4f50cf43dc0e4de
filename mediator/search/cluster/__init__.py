"""The index in an OpenSearch cluster, for catalogues that outgrow one machine."""
