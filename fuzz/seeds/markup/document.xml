<w:document><w:body><w:p><w:pPr/><w:r><w:rPr><w:vanish w:val="0"/></w:rPr><w:t>Ana: sí &amp;</w:t><w:tab/><w:br/></w:r>
<w:del>no</w:del></w:p><w:tbl><w:tr><w:tc><w:p><w:t>Ivo</w:t></w:p></w:tc><w:tc><w:p><w:t>da.</w:t></w:p></w:tc></w:tr>
</w:tbl></w:body></w:document>
