package core

// .evaluate.yaml, which may be empty
#Settings: null | {
	policy?: #Text | [...#Text]
	namespaces?: #Text | [...#Text]
	data?: #Text | [...#Text]
	packs?: #Text | [...#Text]
	baseline?: #Text
	rules?: [string]: "off" | "note" | "warning" | "error"
	waive?: [...{
		rule!:   #Text
		path!:   #Text
		reason!: #Text
		until?:  =~"^[0-9]{4}-[0-9]{2}-[0-9]{2}$" | error("must be a day, written as 2027-03-31")
	}]
	ignore?: [...#Text]
	limits?: {
		yaml_bytes?:         #Limit
		json_bytes?:         #Limit
		toml_bytes?:         #Limit
		markdown_bytes?:     #Limit
		python_bytes?:       #Limit
		xml_bytes?:          #Limit
		text_bytes?:         #Limit
		pdf_bytes?:          #Limit
		archive_bytes?:      #Limit
		archive_members?:    #Limit
		table_cells?:        #Limit
		table_columns?:      #Limit
		template_bytes?:     #Limit
		rendered_bytes?:     #Limit
		template_range?:     #Limit
		alias_nodes?:        #Limit
		number_digits?:      #Limit
		number_exponent?:    #Limit
		files?:              #Limit
		parse_seconds?:      #Limit
		pdf_seconds?:        #Limit
		evaluation_seconds?: #Limit
		lock_seconds?:       #Limit
		rounds?:             #Limit
		run_seconds?:        #Limit
		run_output_bytes?:   #Limit
		nesting?:            int & >=1 & <=10_000 | error("must be a whole number from 1 to 10000")
	}
}

#Limit: int & >=1 & <=2_000_000_000 | error("must be a whole number from 1 to 2000000000")
