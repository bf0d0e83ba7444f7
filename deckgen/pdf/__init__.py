"""The only modules that talk to ReportLab and PDFium."""
