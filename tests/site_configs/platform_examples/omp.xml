<config extends="omp" publisher="Example Press">
  <set name="press">https://press.example/index.php/books</set>
</config>
